/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-GFZQ7T22.js";import"./chunk-IGJ7AMVW.js";export{a as createTable};
